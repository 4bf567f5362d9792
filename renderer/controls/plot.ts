import type uPlot from 'uplot';

export interface PlotColours {
  readonly accent: string;
  readonly surface: string;
  /** Any other of the theme. */
  readonly named: (name: string) => string;
}

export interface PlotDesign extends Pick<uPlot.Options, 'series' | 'scales' | 'plugins'> {
  readonly x?: uPlot.Axis;
  readonly y?: uPlot.Axis;
}
