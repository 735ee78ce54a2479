import { expect, test } from 'vitest';
import { failure, success } from '../support/claude-payloads.ts';
import { sandbox } from '../support/sandbox.ts';
import { startService } from '../support/service.ts';

test('64 parallel hooks on both transports are all recorded, with the one note that is due', async () => {
  const box = sandbox();
  box.configure({ window: { maxCalls: 100 } });
  const transports = [box, await startService(box), box, await startService(box)];
  const payloads = Array.from({ length: 64 }, (_, index) =>
    index % 27 === 0 ? failure('./check', 'error: no schema') : success(`cat file-${index}`),
  );
  const replies = await Promise.all(payloads.map((payload, index) => transports[index % 4].hook(payload)));
  expect((await box.json(['status'])).attempts).toBe(64);
  expect(replies.filter(Boolean)).toHaveLength(1);
});
