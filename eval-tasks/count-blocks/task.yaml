request: Write (block-counts), which returns an association list of block name and number of inserts in model space, sorted by name.
run: (block-counts)
mayChange: []
