// The real `harness mcp`, driven through the SDK's client.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { bin } from './project.ts';

/** `call` gives a tool's JSON answer, with `isError`, its size in `bytes`, and any picture as `png`. */
export async function connect(cwd, flags = []) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [bin, 'mcp', ...flags],
    cwd,
    env: process.env,
  });
  const client = new Client({ name: 'test', version: '0' });
  const strays = [];
  client.onerror = (error) => strays.push(error);
  await client.connect(transport);
  const call = async (name, args = {}, options = {}) => {
    const { content, isError = false } = await client.callTool({ name, arguments: args }, undefined, {
      timeout: 170_000,
      ...options,
    });
    const [{ text }, image] = content;
    return {
      ...JSON.parse(text),
      isError,
      bytes: Buffer.byteLength(text),
      png: image && Buffer.from(image.data, 'base64'),
    };
  };
  return { client, call, strays, pid: transport.pid };
}

/** A server that is closed when the test ends, by when it must have written nothing but the protocol. */
export async function mcp(t, cwd, flags = []) {
  const server = await connect(cwd, flags);
  t.teardown(async () => {
    await server.client.close();
    if (server.strays.length > 0) throw server.strays[0];
  });
  return server;
}
