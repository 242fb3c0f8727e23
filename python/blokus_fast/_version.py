"""The one version of the package, the C library and the JavaScript package."""

__version__ = "1.0.0"
