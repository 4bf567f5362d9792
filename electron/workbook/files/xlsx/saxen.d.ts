/** The part of saxen that we use. The package has no types of its own. */
declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: () => Partial<Record<string, string>>) => void): this;
    on(event: 'closeTag' | 'text' | 'cdata', listener: (value: string) => void): this;
    on(event: 'error' | 'warn', listener: (error: Error) => void): this;
    write(xml: string): this;
    end(): Error | null;
  }
}
