// The page that a trace is written as: the stepper, under an input that cannot be edited.
{
  /** @type {{source: string, chart: Chart, recording: Recording}} */
  const { source: text, chart, recording } = JSON.parse(find("#data").textContent);
  const source = new SourceView(find("#source"));
  const stepper = new Stepper(find("#stepper"), source);

  // A text area would drop a carriage return, and so shift all that follows.
  source.show(text.replaceAll("\r\n", " \n").replaceAll("\r", "␍"));
  source.onCursor = (offset) => stepper.seek(offset);
  stepper.onMove = () => source.colour(stepper.tokenColours());
  stepper.load(chart, recording, text);
}
