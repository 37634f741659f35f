package sourcemap

import "slices"

// Compose joins two maps: outer leads to a text that a tool wrote, and inner from there
// to that tool's sources. The one with the host's name is the part of the host from start on.
func Compose(outer, inner string, host *File, start int32) (string, error) {
	_, outerSegments, err := Decode(outer)
	if err != nil {
		return "", err
	}
	joined, innerSegments, err := Decode(inner)
	if err != nil {
		return "", err
	}
	contents := make([]*string, len(joined.Sources))
	copy(contents, joined.SourcesContent)
	hosted, shift := slices.Index(joined.Sources, host.Name), host.Place(start)
	if hosted >= 0 {
		contents[hosted] = &host.Text
		if host.OmitText {
			contents[hosted] = nil
		}
	}

	var e Encoder
	for _, via := range outerSegments {
		i := after(innerSegments, via.Original) - 1
		if i < 0 || innerSegments[i].Code.Line != via.Original.Line {
			continue
		}
		s := innerSegments[i]
		s.Code = via.Code
		if s.Source == hosted {
			if s.Original.Line == 0 {
				s.Original.Column += shift.Column
			}
			s.Original.Line += shift.Line
		}
		e.Add(s)
	}
	joined.SourcesContent, joined.Names, joined.Mappings = contents, []string{}, string(e.Text)
	return joined.String(), nil
}
