"""Makes the kernel calls in a file of JSON lines with the heap locked, and prints the outcomes."""

import json
import sys
from array import array
from binascii import hexlify, unhexlify

import micropython


def run(call):
    kernel = getattr(__import__(call["module"], None, None, ("",)), call["name"])
    buffers = [array(typecode, unhexlify(digits)) for typecode, digits in call["buffers"]]
    # Spelt out, because kernel(*arguments) would itself allocate.
    bound = eval("lambda kernel, buffers: kernel(" + ", ".join(call["arguments"]) + ")")
    micropython.heap_lock()
    try:
        result = bound(kernel, buffers)
    finally:
        micropython.heap_unlock()
    return result, [hexlify(buffer) for buffer in buffers]


sys.path.insert(0, sys.argv[1])
with open(sys.argv[2]) as file:
    for line in file.read().splitlines():
        print(json.dumps(run(json.loads(line))))
