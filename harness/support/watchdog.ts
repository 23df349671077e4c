// A program of its own. Each line of its input lists what the harness owns; the input ends when the harness dies.
import { createInterface } from 'node:readline';
import { sweep } from './leftovers.ts';

let newest = '[]';
for await (const line of createInterface({ input: process.stdin })) newest = line;
sweep(JSON.parse(newest));
