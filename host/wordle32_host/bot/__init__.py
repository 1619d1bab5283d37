"""Plays Wordle on a web page, through Selenium (docs/commands.md)."""
