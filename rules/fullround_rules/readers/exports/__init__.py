"""Character builders' files and spreadsheets, passed field by field to the stat block reader."""
