import { expect, test } from 'vitest';
import { obstacleOf } from '../../../detector/recovery/find.ts';
import { readObstacle } from '../../../detector/recovery/obstacle.ts';
import { attemptsOf, fails, ok, recoveriesIn } from './story.ts';

test('a timeout is one obstacle for one command, and another for the next', () => {
  const story = ['npm test', 'npm test', 'docker build .'].map((line) => fails(line, 'Command timed out after 2m'));
  const [first, again, other] = attemptsOf(story).map(obstacleOf);
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});

test.each([
  'Welcome to the shop toolkit\nstock is empty',
  'Shop toolkit for everyone\nstock is empty\nmake: *** [all] Error 1',
  'stock is empty\n======== end of the report ========',
  '======== error report ========\nstock is empty',
  'stock is empty\nShop toolkit 2.1.0 by the shop team',
])('a banner is no trigger: %j', (output) => {
  expect(readObstacle(output).phrase).toBe('stock is empty');
  expect(readObstacle(output.replace('stock is empty', '17')).phrase).toBeUndefined();
});

test.each([
  [fails('gcc --version', 'bash: gcc: command not found'), ok('apt-get install gcc'), ok('gcc a.c')],
  [fails('docker ps', 'Cannot connect to the Docker daemon'), ok('systemctl start docker'), ok('docker ps')],
  [fails('git commit -m tax', 'husky - commit-msg script failed'), ok('ls'), ok('git commit -m "fix: tax"')],
  [fails('npm test', 'npm error enoent Could not read package.json'), ok('ls'), ok('cd web && npm test')],
  [fails('python client.py', 'Connection refused'), ok('python app.py &'), ok('python client.py')],
  [fails('psql -l', 'FATAL: role "dev" does not exist'), ok('ls'), ok('psql -U admin -l')],
])('a recovery is found from $call.command', (...story) => {
  expect(recoveriesIn(story)).toMatchObject([{ failures: [0], proof: 2 }]);
});

test('asking for a version neither does a job nor fixes anything', () => {
  expect(recoveriesIn([fails('jest', 'jest: command not found'), ok('vitest --version')])).toEqual([]);
  expect(recoveriesIn([fails('./check', 'stock is empty'), ok('node --version'), ok('./check')])).toEqual([]);
});

test('a reworded try counts among the failed attempts', () => {
  const denied = (line) => fails(line, 'the deploy key must be unlocked');
  const story = [denied('git push'), denied('git push origin main'), ok('tools/unlock'), ok('git push')];
  expect(recoveriesIn(story)).toMatchObject([{ failures: [0, 1], fix: [2] }]);
});

test('a look at what has not been made yet is no lesson', () => {
  const story = [fails('gh pr view', 'no pull requests found for branch'), ok('gh pr create'), ok('gh pr view')];
  expect(recoveriesIn(story)).toEqual([]);
});
