package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// switchesOn is JavaScript for the names of the switches that are on.
const switchesOn = `switches.filter((name) => playground.query[name])`

func (v visit) expectSource(want string) { v.Expect(`find("#source textarea").value`, want) }

// keepingText chooses an example right after a key, before the address has followed.
func (v visit) keepingText(t *testing.T) {
	list, err := examples()
	if err != nil {
		t.Fatal(err)
	}
	choose := func() {
		v.Eval(`find("#examples").focus()`)
		v.Press(input.End)
		v.expectSource(list[len(list)-1].Text)
		v.Expect(switchesOn, "vue2")
		v.Expect(`location.hash.startsWith("#vue2=1")`, "true")
	}
	v.Go(v.url + "#bare=1&text=eJwDAAAAAAE")
	v.expectSource("")
	v.enter("<p>mine")
	v.Press(input.Digit1)
	choose()
	v.PressWith(input.ControlLeft, input.KeyZ)
	v.expectSource("<p>mine1")
	v.Expect(switchesOn, "bare")
	v.Expect(`location.hash.startsWith("#bare=1")`, "true") // or the next choice would take the old address for its own

	v.enter("<p>mine")
	v.Press(input.Digit2)
	choose()
	v.Eval("history.back()")
	v.expectSource("<p>mine2")
	v.Expect(switchesOn, "bare")
	v.Eval("history.forward()")
	v.expectSource(list[len(list)-1].Text)
	v.Click(`label:has([name=vue2][value="0"])`)
}

// releasedLinks opens links that the first release's page wrote.
func (v visit) releasedLinks(t *testing.T) {
	lines, err := os.ReadFile("testdata/released-links.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		var link struct {
			Hash, Text, Pane string
			Switches         []string
			Step             int
		}
		if err := json.Unmarshal([]byte(line), &link); err != nil {
			t.Fatal(err)
		}
		v.Go("about:blank")
		v.Go(v.url + link.Hash)
		v.settle()
		v.expectSource(link.Text)
		v.ExpectText("#notice", "")
		v.Expect(switchesOn, strings.Join(link.Switches, ","))
		v.Expect(`find("[role=tab][aria-selected=true]").id`, link.Pane+"-tab")
		v.Expect(`find("#count").textContent.split(" of")[0]`, fmt.Sprint("Step ", link.Step))
	}
}
