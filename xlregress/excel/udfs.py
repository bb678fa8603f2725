"""The module that xlwings' `CallUDF` looks in. The server fills it with a UDF for each request."""
