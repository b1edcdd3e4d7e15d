// serve.ts FOLDER PORT: serves the files in a folder to this machine alone, and prints the address.
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const types: Record<string, string | undefined> = {
    '.html': 'text/html',
    '.css': 'text/css',
    '.js': 'text/javascript',
    '.mjs': 'text/javascript',
    '.wasm': 'application/wasm',
    '.glsl': 'text/plain',
    '.glb': 'model/gltf-binary',
    '.crumple': 'application/octet-stream',
};
const [folder = '.', port = '0'] = process.argv.slice(2);

const server = createServer((request, response) => {
    const name = (request.url ?? '').slice(1).replace(/\?.*/, '') || 'index.html';
    const type = types[extname(name)];
    // Only names from the folder's own listing, so that no request can reach outside it.
    if (!type || !readdirSync(folder, { recursive: true, encoding: 'utf8' }).includes(name)) {
        response.writeHead(404).end('Not found');
        return;
    }
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-cache' }).end(readFileSync(join(folder, name)));
});

server.on('error', (fault) => {
    console.error(`crumple: cannot serve on port ${port} (${fault.message}). Choose another with --port.`);
    process.exitCode = 1;
});
server.listen(Number(port), '127.0.0.1', () => {
    console.log(`The paint lab is at http://127.0.0.1:${String((server.address() as AddressInfo).port)}/`);
});
