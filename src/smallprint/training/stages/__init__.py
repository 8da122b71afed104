"""The stages that fit the joint model. `training.train` lists them in order."""
