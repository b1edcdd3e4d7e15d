// Prints each file's errors, and exits 1 if there are any. Arguments: the validator's module folder, then the files.
'use strict';

const fs = require('node:fs/promises');
const path = require('node:path');

const ERROR_SEVERITY = 0;
const MOST_ERRORS_SHOWN = 20;

async function findErrors(validator, file) {
    const read = async (name) => new Uint8Array(await fs.readFile(name));
    try {
        const report = await validator.validateBytes(await read(file), {
            maxIssues: 0,
            externalResourceFunction: (uri) => read(path.resolve(path.dirname(file), decodeURIComponent(uri))),
        });
        return report.issues.messages
            .filter((issue) => issue.severity === ERROR_SEVERITY)
            .map((issue) => `${issue.code} at ${issue.pointer ?? issue.offset}: ${issue.message}`);
    } catch (failure) {
        return [String(failure)];
    }
}

async function main([moduleFolder, ...files]) {
    const validator = require(moduleFolder);
    for (const file of files) {
        const errors = await findErrors(validator, file);
        console.log(`${file}: ${errors.length} errors`);
        for (const error of errors.slice(0, MOST_ERRORS_SHOWN)) console.log(`  ${error}`);
        if (errors.length > 0) process.exitCode = 1;
    }
}

main(process.argv.slice(2));
