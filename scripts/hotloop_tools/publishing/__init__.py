"""scripts/publish-results: the measured runs that the repository keeps under results/."""
