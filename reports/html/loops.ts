import { counted } from '../../text/index.ts';
import type { FoundLoop, LoopTally, TimelineCall } from '../scan/loops.ts';
import { dateOf, duration, projectName } from '../wording.ts';
import { html, type Markup } from './markup.ts';

export function loopSection(loops: LoopTally): Markup {
  const { longest, count, byRule } = loops;
  if (longest.length === 0) return html`<p class="card empty">No loops.</p>`;
  const kinds = [...byRule].sort(([, a], [, b]) => b - a).map(([rule, times]) => `${times} ${rule}`);
  const order = count > longest.length ? `The ${longest.length} longest are shown.` : 'The longest first.';
  return html`<p class="lead">${kinds.join(', ')}. ${order}</p>
    <p class="key"><span><i class="mark failed"></i> failed</span> <span><i class="mark edit"></i> edit</span>
      <span><i class="mark"></i> other call</span></p>
    <div class="card rows">${longest.map((loop, index) => loopDetails(loop, index === 0))}</div>`;
}

function loopDetails(
  { action, rule, project, session, at, calls, milliseconds, timeline }: FoundLoop,
  isOpen: boolean,
): Markup {
  const left = calls - timeline.length;
  const start = timeline[0]?.at ?? at;
  return html`<details ${isOpen ? 'open' : ''}>
    <summary>
      <span class="what"><code>${action}</code>
        <span class="aside">${rule} · ${projectName(project)} · ${dateOf(at)}</span></span>
      <span class="cost"><span class="strip" aria-hidden="true">${timeline.map(mark)}</span>
        <span class="aside">${counted(calls, 'call')} · ${duration(milliseconds)}</span></span>
    </summary>
    <ol class="timeline">${timeline.map((call) => timelineRow(call, start))}</ol>
    <p class="aside">${left > 0 ? `And ${counted(left, 'more call')}. ` : ''}Session ${session}</p>
  </details>`;
}

function timelineRow(call: TimelineCall, start: number): Markup {
  const seconds = Math.max(0, Math.round((call.at - start) / 1000));
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  const error = call.outcome === 'failed' ? html`<samp>${call.error || 'failed with no output'}</samp>` : '';
  return html`<li><span class="aside">${clock}</span>${mark(call)}<div><code>${call.action}</code>${error}</div></li>`;
}

function mark({ outcome, isEdit }: TimelineCall): Markup {
  return html`<i class="mark ${outcome === 'failed' ? 'failed' : isEdit ? 'edit' : ''}"></i>`;
}
