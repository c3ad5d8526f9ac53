"""The types of the service's JSON, from which the OpenAPI document is made.

The scorer checks requests and writes replies, as it does for the command line; tests hold it to these types.
Codes and kinds in replies are plain strings, so that a generated client survives a new one.
"""
