#!/usr/bin/env node
require('./load.js').start(require('node:path').join(__dirname, '../dist/lib/cli.cjs'));
