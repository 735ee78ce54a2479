import { counted } from '../../text/index.ts';
import { type DailyCounts, dateOfDay } from '../scan/days.ts';
import { html, type Markup } from './markup.ts';

const MAX_BARS = 36;
const WEEK = 7;
const BAR_SHARE = 0.7;
/** A scan of a day or two would otherwise draw slabs. */
const MIN_DAYS = 14;

interface Series {
  title: string;
  noun: string;
  tone: 'loop' | 'repeat';
  counts: DailyCounts;
}

/** Bars by day, week or several weeks. Sized in percent, so that the chart stretches and its text does not. */
export function barChart({ title, noun, tone, counts }: Series, firstDay: number, lastDay: number): Markup {
  const days = Math.max(lastDay - firstDay + 1, MIN_DAYS);
  const step = days <= MAX_BARS ? 1 : WEEK * Math.ceil(days / WEEK / MAX_BARS);
  const sums = new Array<number>(Math.ceil(days / step)).fill(0);
  // Counted back from the last day, so that the newest bar is a whole one.
  const start = lastDay + 1 - sums.length * step;
  for (const [day, count] of counts) {
    const index = Math.floor((day - start) / step);
    if (index in sums) sums[index] = (sums[index] ?? 0) + count;
  }
  const peak = Math.max(...sums);
  const period = step === 1 ? 'day' : step === WEEK ? 'week' : `${step / WEEK} weeks`;
  const width = 100 / sums.length;
  const bars = sums.map((sum, index) => {
    if (sum === 0) return '';
    const height = Math.max(2, (100 * sum) / peak);
    const when = `${step === 1 ? 'on' : `in the ${period} from`} ${dateOfDay(start + index * step)}`;
    return html`<rect x="${percent(width * (index + (1 - BAR_SHARE) / 2))}" y="${percent(100 - height)}"
      width="${percent(width * BAR_SHARE)}" height="${percent(height)}" rx="2"><title>${counted(sum, noun)} ${when}</title></rect>`;
  });
  const scale = peak > 0 ? `up to ${peak} ${step > WEEK ? 'in' : 'a'} ${period}` : 'none';
  return html`<figure class="card ${tone}">
    <figcaption><b>${title}</b> <span>${scale}</span></figcaption>
    <svg role="img" aria-label="${title}: ${scale}">${bars}</svg>
    <div class="axis"><span>${dateOfDay(start)}</span><span>${dateOfDay(lastDay)}</span></div>
  </figure>`;
}

/** A share of a whole, as a thin bar. */
export function meter(part: number, whole: number): Markup {
  const width = percent(whole > 0 ? Math.min(100, (100 * part) / whole) : 0);
  return html`<svg class="meter" aria-hidden="true"><rect width="${width}" height="100%" rx="2"/></svg>`;
}

function percent(value: number): string {
  return `${value.toFixed(2)}%`;
}
