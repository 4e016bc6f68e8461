"""Reading and writing pictures, for the stages that must not import each other."""
