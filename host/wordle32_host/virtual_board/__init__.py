"""A stand-in for an ESP32: real MicroPython behind a pty, with littlefs and a capped heap."""
