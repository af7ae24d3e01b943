// The frame of the dashboard: draws the view that the URL names, and follows the history.

import '../common/base.css';
import '../size/size.css';
import './dashboard.css';
import { dropdown } from '../common/controls';
import { type Child, h } from '../common/dom';
import { note, Place } from '../common/location';
import { redraw } from '../common/redraw';
import { themeSwitch } from '../common/theme';
import { hideTooltip } from '../common/tooltip';
import { type Index, loadIndex } from './api';
import { pinChart } from './chart/address';
import { chartView } from './chart/view';
import { compareView, pinComparison } from './compare/view';
import { type Context, linkTo, type Pin, type View } from './context';
import { overviewView } from './overview/view';
import { Retries } from './retries';
import { welcome } from './welcome';

const POLL_MILLISECONDS = 15_000;

const VIEWS = {
  overview: ['Overview', overviewView, () => Promise.resolve({})],
  chart: ['Chart', chartView, pinChart],
  compare: ['Compare', compareView, pinComparison],
} satisfies Record<string, [string, View, Pin]>;
type ViewName = keyof typeof VIEWS;

const navigation = h('div', { class: 'navigation' });
const main = h('main');
const retries = new Retries(() => void refresh({ evenIfUnchanged: true }));
/** Where each view was left, by machine and view. */
const lastAddress = new Map<string, string>();
let index: Index | undefined;
let latestDrawing = 0;
/** Replacing what is being pressed or composed would lose the click, the drag or the word. */
let isReaderBusy = false;

function viewOf({ view }: Place): ViewName {
  return Object.hasOwn(VIEWS, view) ? (view as ViewName) : 'overview';
}

function tabs(context: Context, current: ViewName): Child {
  const { index, machine } = context;
  const links = Object.entries(VIEWS).map(([name, [label]]) => {
    const isCurrent = name === current;
    const left = isCurrent ? context.place.href : lastAddress.get(`${name}/${machine.name}`);
    const attributes = {
      href: left ?? linkTo(context, name),
      'aria-current': isCurrent ? 'page' : undefined,
    };
    return h('a', { key: `tab:${name}`, attributes }, label);
  });
  const machines = index.machines.map(({ name }) => [name, name] as const);
  return [
    h('nav', { attributes: { 'aria-label': 'Views' } }, links),
    h(
      'div',
      { class: 'machine', attributes: { title: machine.details } },
      machines.length === 1
        ? h('span', { class: 'muted' }, `Machine: ${machine.name}`)
        : dropdown('Machine', machines, machine.name, (name) => {
            location.hash = new Place(current).with({ machine: name }).href;
          }),
    ),
  ];
}

async function content(drawing: number, retry: Context['retry']): Promise<Child> {
  index ??= await loadIndex();
  const place = Place.current();
  const wanted = place.get('machine');
  const machine = index.machines.find(({ name }) => name === wanted) ?? index.machines[0];
  if (!machine) {
    redraw(navigation);
    return welcome(index);
  }
  const name = viewOf(place);
  const [label, view, pin] = VIEWS[name];
  const context = { index, machine, place, retry };
  const pins = { machine: wanted ?? machine.name, ...(await pin(context).catch(retry)) };
  // The reader may have moved on while that loaded.
  if (drawing !== latestDrawing) return undefined;
  if (Place.current().href === place.href) note(pins);
  context.place = place.with(pins);
  redraw(navigation, tabs(context, name));
  document.title = `${label} · dexlab`;
  return [
    wanted !== undefined &&
      wanted !== machine.name &&
      h(
        'p',
        { class: 'card failure' },
        `There is no machine “${wanted}”. This is ${machine.name}.`,
      ),
    await view(context),
  ];
}

async function draw(): Promise<void> {
  const drawing = ++latestDrawing;
  const errors: unknown[] = [];
  const retry = (error: unknown): undefined => {
    errors.push(error);
    if (drawing === latestDrawing) retries.report(error);
  };
  const drawn = await content(drawing, retry).catch(retry);
  if (drawing !== latestDrawing) return;
  if (errors.length === 0) retries.clear();
  main.ariaBusy = 'false';
  const view = viewOf(Place.current());
  const isSameView = main.dataset.view === view;
  // After a failure the old controls stay, so that the reader can choose something else.
  if (drawn === undefined && isSameView) return;
  hideTooltip();
  redraw(main, drawn);
  if (!isSameView) scrollTo(0, 0);
  main.dataset.view = view;
}

async function refresh({ evenIfUnchanged = false } = {}): Promise<void> {
  if (isReaderBusy) {
    setTimeout(() => void refresh({ evenIfUnchanged }), 300);
    return;
  }
  // While the server is away, the page keeps what it has.
  const latest = await loadIndex().catch(() => index);
  if (latest?.revision === index?.revision && !evenIfUnchanged) return;
  index = latest;
  await draw();
}

function poll(): void {
  if (!document.hidden) void refresh();
}

document.body.append(
  h(
    'header',
    { class: 'top-bar' },
    h('strong', { class: 'wordmark' }, 'dex', h('span', {}, 'lab')),
    navigation,
    themeSwitch(),
  ),
  main,
  retries.banner,
);
addEventListener('hashchange', ({ oldURL }) => {
  const left = Place.of(new URL(oldURL).hash);
  lastAddress.set(`${viewOf(left)}/${left.get('machine') ?? ''}`, left.href);
  main.ariaBusy = 'true';
  void draw();
});
for (const type of ['pointerdown', 'compositionstart']) {
  main.addEventListener(type, () => (isReaderBusy = true));
}
for (const type of ['pointerup', 'pointercancel', 'contextmenu', 'change', 'compositionend']) {
  addEventListener(type, () => (isReaderBusy = false), { capture: true });
}
document.addEventListener('visibilitychange', poll);
setInterval(poll, POLL_MILLISECONDS);
void draw();
