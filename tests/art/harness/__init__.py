"""Judges a DEX compiler on real ART. docs/testing.md describes the commands."""
