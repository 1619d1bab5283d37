"""Playing from this computer, against the firmware on a board or the same firmware run here."""
