// Builds elements. Strings always become text nodes, so users' names never turn into markup.

export type Child = Node | string | false | null | undefined | readonly Child[];

type Listeners = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void;
};

type Attributes = Record<string, string | number | boolean | undefined>;

export interface Properties extends Listeners {
  class?: string;
  /** Set through the CSSOM, which the content security policy allows. */
  style?: Record<string, string>;
  /** Names a control, so that it keeps the focus when the view is drawn again. */
  key?: string;
  attributes?: Attributes;
}

function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (typeof value !== 'boolean' || name.startsWith('aria-')) {
      element.setAttribute(name, String(value));
    } else {
      element.toggleAttribute(name, value);
    }
  }
}

function append(parent: Element, child: Child): void {
  if (typeof child === 'string' || child instanceof Node) parent.append(child);
  else if (child) for (const each of child) append(parent, each);
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  append(parent, children);
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const { class: className, style = {}, key, attributes = {}, ...listeners } = properties;
  const element = document.createElement(tag);
  setAttributes(element, { class: className, 'data-key': key, ...attributes });
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  for (const [name, listener] of Object.entries(listeners)) {
    element.addEventListener(name.slice('on'.length), listener as EventListener);
  }
  append(element, children);
  return element;
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  setAttributes(element, attributes);
  append(element, children);
  return element;
}

/** A long name that wraps between its parts rather than inside one. */
export function wrappable(name: string): Child {
  return name.split(/(?<=[./,]|\S\()/).map((part, i) => [i > 0 && h('wbr'), part]);
}

/** A line drawing on a grid of 16 by 16. */
export function icon(path: string): SVGElement {
  return svg(
    'svg',
    { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': true },
    svg('path', { d: path }),
  );
}

/** Calls `draw` once `element` is on the page, and again whenever its size changes. */
export function onSize(
  element: HTMLElement,
  draw: (size: { width: number; height: number }) => void,
  onRemoval?: () => void,
): void {
  // A view may wait for more data between making the element and showing it.
  let wasShown = false;
  const observer = new ResizeObserver(() => {
    if (element.clientWidth > 0) {
      wasShown = true;
      draw({ width: element.clientWidth, height: element.clientHeight });
    } else if (wasShown && !element.isConnected) {
      observer.disconnect();
      onRemoval?.();
    }
  });
  observer.observe(element);
}
