"""The views that only GeneSys has."""
