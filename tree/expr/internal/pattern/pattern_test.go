package pattern_test

import (
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree/expr/internal/pattern"
)

func TestFault(t *testing.T) {
	for want, literals := range map[string]string{
		"":             `/a+?|(b)*(?:c){2,}(?=d)+/g /{,1}]}/ /a{1,2}?\1\k/ /[)(*]+[\d-a][a-][-a][a-z-0]/ /(?<é>a)\k<é>/ /[\b-\t\0-\cA\x61-\u0062]/ /\c/ /\u{61}*/u`,
		"repeat":       `/+/ /a**/ /^*/ /\b+/ /(|?)/ /{1}/ /(?<=a)+/ /a{1}{2}/`,
		"numbers":      `/a{2,1}/ /a{99999999999,1}?/`,
		"never closed": `/(/ /((a)/`,
		"closes":       `/)/ /(a))/`,
		"no kind":      `/(?a)/ /(?<>)/ /(?/`,
		"name of":      `/(?<1>)/ /(?<a>)(?<a>)/ /(?<a-b>)/`,
		"no group":     `/(?<a>)\k<b>/ /\k(?<a>)/ /(?<a>)[\k]/`,
		"range":        `/[z-a]/ /[\x7a-a]/ /[\n-\t]/ /[a-\0]/ /[😀-😁]/ /[a-\cA]/`,
	} {
		for _, literal := range strings.Fields(literals) {
			if got := pattern.Fault(literal); !strings.Contains(got, want) || (got == "") != (want == "") {
				t.Errorf("%s: got %q, want %q in it", literal, got, want)
			}
		}
	}
}
