"""A study through Slurm."""
