from wordle32_host.cli import main

raise SystemExit(main())
