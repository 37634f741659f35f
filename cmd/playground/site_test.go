package main

import (
	"regexp"
	"testing"

	"github.com/vuelex/vuelex/cmd/playground/internal/panes"
)

func TestOnlyTheExampleOfMistakesHasAny(t *testing.T) {
	list, err := examples()
	if err != nil {
		t.Fatal(err)
	}
	var session panes.Session
	for _, e := range list {
		got := session.Panes(e.Request)
		if faulty := e.file == "Mistakes.vue"; (len(got.Diagnostics) > 0) != faulty || (len(got.Code.Links) == 0) != faulty {
			t.Errorf("%s has the diagnostics %v and %d bytes of links", e.file, got.Diagnostics, len(got.Code.Links))
		}
	}
}

func TestPageNamesOnlyItsOwnFiles(t *testing.T) {
	site, err := pageFiles()
	if err != nil {
		t.Fatal(err)
	}
	links := regexp.MustCompile(`<(?:script|link)[^>]* (?:src|href)="(.*?)"`).FindAllStringSubmatch(site["index.html"], -1)
	if len(links) == 0 {
		t.Fatal("the page names no files")
	}
	for _, link := range links {
		if site[link[1]] == "" {
			t.Errorf("the site lacks %s", link[1])
		}
	}
}
