package config

import (
	"os"
	"strings"
	"testing"
)

func TestManualNamesEachAppliedPlugin(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range pluginRows() {
		if name := strings.Fields(r.names)[0]; (r.make != nil || r.read != nil) && !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("the manual lacks %s", name)
		}
	}
}
