"""What is particular to AArch64."""
