"""The thinking behind the coach and the other games. Each module is imported when it is used."""
