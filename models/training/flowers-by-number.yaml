# The class map for the public photos behind the shipped weights. Their labels tell seasons from plants
# inconsistently, so only a flower's number is taught. Use it with `tilesight train --class-map`.
1f: 1f or 5f
2f: 2f or 6f
3f: 3f or 7f
4f: 4f or 8f
5f: 5f or 1f
6f: 6f or 2f
7f: 7f or 3f
8f: 8f or 4f
