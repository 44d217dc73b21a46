import { codeOf } from '../core/errors.js';
import { run } from './program.js';

// A reader that has gone away, such as `head`, is no error. The exit code stays what it was.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) === 'EPIPE') return;
    if (stream === process.stdout)
      process.stderr.write(`error: Cannot write the result: ${error.message}\n`);
    process.exit(1);
  });
}

// Until a command reports otherwise, it has not done its job.
process.exitCode = 1;
void run(process.argv.slice(2)).then(() => {
  // A region that was given up on may still hold a socket or a timer.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
});
