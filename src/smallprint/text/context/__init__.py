"""Give each sentence its context: its heading, its table row, its neighbours and its role."""
