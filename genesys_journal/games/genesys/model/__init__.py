"""The ladder, a sheet, a scene and the state that holds them. Nothing here emits an event."""
