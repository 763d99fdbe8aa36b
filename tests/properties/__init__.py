"""Properties that hold in every game, tried on random ones. `GENESYS_SEEDS=500` or `=500-999` tries more."""
