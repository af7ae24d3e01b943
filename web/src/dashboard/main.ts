// The frame of the dashboard: draws the view that the URL names, and follows the history.

import '../common/base.css';
import '../size/size.css';
import './dashboard.css';
import { dropdown } from '../common/controls';
import { type Child, h, redraw } from '../common/dom';
import { note, Place } from '../common/location';
import { themeSwitch } from '../common/theme';
import { hideTooltip } from '../common/tooltip';
import { type Index, loadIndex } from './api';
import { pinChart } from './chart/address';
import { chartView } from './chart/view';
import { compareView, pinComparison } from './compare/view';
import { type Context, errorNote, linkTo, type Pin, type View } from './context';
import { overviewView } from './overview/view';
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
/** Where each view was left, by machine and view. */
const lastAddress = new Map<string, string>();
let index: Index | undefined;
let latestDrawing = 0;

function tabs(context: Context, current: ViewName): Child {
  const { index, machine } = context;
  const links = Object.entries(VIEWS).map(([name, [label]]) => {
    const href = lastAddress.get(`${machine.id}/${name}`) ?? linkTo(context, name);
    const attributes = { href, 'aria-current': name === current ? 'page' : undefined };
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

async function content(): Promise<Child> {
  index ??= await loadIndex();
  const place = Place.current();
  const wanted = place.get('machine');
  const machine = index.machines.find(({ name }) => name === wanted) ?? index.machines[0];
  if (!machine) {
    redraw(navigation);
    return welcome();
  }
  const name = Object.hasOwn(VIEWS, place.view) ? (place.view as ViewName) : 'overview';
  const [label, view, pin] = VIEWS[name];
  const context = { index, machine, place };
  const pins = { machine: wanted ?? machine.name, ...(await pin(context)) };
  // The reader may have moved on while that loaded.
  if (Place.current().href === place.href) note(pins);
  context.place = place.with(pins);
  lastAddress.set(`${machine.id}/${name}`, context.place.href);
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
  main.ariaBusy = 'true';
  const drawn = await content().catch(errorNote);
  if (drawing !== latestDrawing) return;
  hideTooltip();
  redraw(main, drawn);
  if (main.dataset.view !== Place.current().view) scrollTo(0, 0);
  main.dataset.view = Place.current().view;
  main.ariaBusy = 'false';
}

async function followHistory(): Promise<void> {
  if (document.hidden) return;
  // While the server is away, the page keeps what it has.
  const latest = await loadIndex().catch(() => index);
  if (latest?.revision === index?.revision) return;
  index = latest;
  await draw();
}

document.body.append(
  h(
    'header',
    { class: 'top-bar' },
    h('strong', { class: 'wordmark' }, 'dex', h('span', {}, 'lab')),
    navigation,
    themeSwitch(() => void draw()),
  ),
  main,
);
addEventListener('hashchange', () => void draw());
document.addEventListener('visibilitychange', () => void followHistory());
setInterval(() => void followHistory(), POLL_MILLISECONDS);
void draw();
