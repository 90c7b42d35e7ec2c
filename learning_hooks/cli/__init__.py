"""One verb a file: options, prompts and all printing."""
