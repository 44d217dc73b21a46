import { writeFileSync } from 'node:fs';
import { generatedFiles } from './generate/files.js';

for (const [path, text] of generatedFiles()) writeFileSync(path, text);
