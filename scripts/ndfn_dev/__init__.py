"""Code shared by the development scripts and the tests."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
