"""The forms that polymorph spells allow, and a sheet in another creature's shape."""
