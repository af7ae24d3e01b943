// The view's state lives in the URL's fragment, "#view?name=value&...", which no server sees.

/** A list repeats the parameter; undefined removes it. */
export type Changes = Record<string, string | number | readonly string[] | undefined>;

export class Place {
  constructor(
    readonly view: string,
    private readonly parameters = new URLSearchParams(),
  ) {}

  static of(hash: string): Place {
    const [view = '', ...query] = hash.slice(1).split('?');
    return new Place(view, new URLSearchParams(query.join('?')));
  }

  static current(): Place {
    return Place.of(location.hash);
  }

  get(name: string): string | undefined {
    return this.parameters.get(name) ?? undefined;
  }

  all(name: string): string[] {
    return this.parameters.getAll(name);
  }

  integer(name: string): number | undefined {
    const value = Number.parseInt(this.get(name) ?? '', 10);
    return Number.isNaN(value) ? undefined : value;
  }

  /** The parameter if it is among `choices`, and the first choice otherwise. */
  choice<T extends string>(name: string, choices: readonly [T, ...T[]]): T {
    return choices.find((choice) => choice === this.get(name)) ?? choices[0];
  }

  with(changes: Changes): Place {
    const parameters = new URLSearchParams(this.parameters);
    for (const [name, value] of Object.entries(changes)) {
      parameters.delete(name);
      for (const each of [value ?? []].flat()) parameters.append(name, String(each));
    }
    return new Place(this.view, parameters);
  }

  get href(): string {
    const query = this.parameters.toString();
    return `#${this.view}${query && '?'}${query}`;
  }
}

/** Changes the view, as a step that the Back button undoes. */
export function go(changes: Changes): void {
  location.hash = Place.current().with(changes).href;
}

/** Like `go`, for a change that the caller draws itself. */
export function step(changes: Changes): void {
  const { href } = Place.current().with(changes);
  if (href !== Place.current().href) history.pushState(null, '', href);
}

/** Like `step`, but not worth a stop of the Back button: each letter of a search, for example. */
export function note(changes: Changes): void {
  history.replaceState(null, '', Place.current().with(changes).href);
}
