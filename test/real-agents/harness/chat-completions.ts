import { type Driver, type Translate, toolUseOf } from './driver.ts';

/** Answers in the format of OpenAI's chat completions, which three of the agents read. */
export function chatCompletions(translate: Translate): Driver['stream'] {
  return (moves, place) => {
    const content = moves.map((move) => (move.type === 'say' ? move.text : '')).join('');
    const calls = moves
      .filter((move) => move.type !== 'say')
      .map((move, index) => {
        const [name, input] = toolUseOf(move, place, translate);
        return { index, id: move.id, type: 'function', function: { name, arguments: JSON.stringify(input) } };
      });
    const hasCalls = calls.length > 0;
    const chunks = [
      { choices: [{ index: 0, delta: { role: 'assistant', content, ...(hasCalls && { tool_calls: calls }) } }] },
      {
        choices: [{ index: 0, delta: {}, finish_reason: hasCalls ? 'tool_calls' : 'stop' }],
        usage: { prompt_tokens: 10, completion_tokens: 10, total_tokens: 20 },
      },
    ];
    const header = { id: `chat_${moves[0]?.id}`, object: 'chat.completion.chunk', created: 0, model: 'mock' };
    return [...chunks.map((chunk) => JSON.stringify({ ...header, ...chunk })), '[DONE]']
      .map((data) => `data: ${data}\n\n`)
      .join('');
  };
}
