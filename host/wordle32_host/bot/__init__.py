"""Plays Wordle on a web page, through Selenium (docs/bot.md)."""
