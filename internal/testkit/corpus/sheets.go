package corpus

import (
	"fmt"
	"regexp"
)

var plainStyle = regexp.MustCompile(`(?ms)^<style(?: scoped)?>(.*?)^</style>`)

// LoadSheets returns four well-known style sheets, and then the CSS of the components' style blocks.
func LoadSheets(components []File) (sheets []string, err error) {
	for _, sheet := range [...]struct{ pkg, path string }{
		{"bootstrap@5.3.9", "dist/css/bootstrap.css"}, {"animate.css@4.1.1", "animate.css"},
		{"daisyui@5.8.3", "daisyui.css"}, {"element-ui@2.15.14", "lib/theme-chalk/index.css"},
	} {
		err := eachFile(sheet.pkg, func(path string) bool { return path == "package/"+sheet.path }, func(_, source string) { sheets = append(sheets, source) })
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", sheet.pkg, err)
		}
	}
	for _, f := range components {
		for _, block := range plainStyle.FindAllStringSubmatch(f.Source, -1) {
			sheets = append(sheets, block[1])
		}
	}
	return sheets, nil
}

// Scoped returns a component that has only a sheet, as a scoped style.
func Scoped(sheet string) string { return "<template/><style scoped>" + sheet + "</style>" }
