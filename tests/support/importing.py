"""Imports a list that a test holds in memory."""

from pathlib import Path
from tempfile import TemporaryDirectory

from wordle32_host.words.importer import Options, import_wordlist
from wordle32_host.words.languages import find_language


class Imported:
    def __init__(self, content, name="list.txt", language=None, letters=None, **options):
        reports = []
        with TemporaryDirectory() as folder:
            path = Path(folder, name)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            self.wordlist = import_wordlist(
                path,
                language=find_language(language, letters),
                options=Options(**options),
                on_read=reports.append,
            )
        tiers = self.wordlist.tiers
        self.weights = {word: tier.weight for tier in tiers for word in tier.words}
        self.words = sorted(self.weights)
        self.answers = sorted(word for tier in tiers if tier.answers for word in tier.words)
        self.skipped = dict(reports[0].skipped)
        self.report = "\n".join(reports[0].lines())
