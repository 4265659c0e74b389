"""Django looks for a database backend in a package, in the module `base`."""
