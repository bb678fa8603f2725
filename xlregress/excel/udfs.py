"""The module that xlwings' `CallUDF` looks in. The server makes each name in it a request."""
