package vue2_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"reflect"
	"testing"

	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// recording is an input with the answer of vue-template-compiler 2.7.16, less
// its messages and its fields that are null or false.
type recording struct {
	Source     string
	Comments   bool
	Whitespace string
	Delimiters [2]string
	Want       map[string]any
}

func recordings(t testing.TB) []recording {
	data, err := os.ReadFile("testdata/recorded.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var all []recording
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var r recording
		if err := decoder.Decode(&r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

func (r recording) options() vue2.Options {
	opts := vue2.Options{Delimiters: tree.Delimiters{Open: r.Delimiters[0], Close: r.Delimiters[1]}}
	if r.Comments {
		opts.Comments = tree.KeepComments
	}
	if r.Whitespace == "condense" {
		opts.Whitespace = tree.Condense
	}
	return opts
}

func listOf(err error) tree.ErrorList {
	list := new(tree.ErrorList)
	errors.As(err, &list)
	return *list
}

// asJSON returns the object whose fields write writes, in the form of a recording.
func asJSON(t *testing.T, src string, write func(*jsonw.Writer)) map[string]any {
	var out bytes.Buffer
	w := jsonw.New(&out, src).Open('{')
	write(w)
	var object map[string]any
	if err := errors.Join(w.Close('}').End(), json.Unmarshal(out.Bytes(), &object)); err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	maps.DeleteFunc(object, func(_ string, value any) bool { return value == nil })
	return object
}

func TestAgreesWithRecordedAnswers(t *testing.T) {
	for _, r := range recordings(t) {
		answer := templateAnswer
		if r.Want["descriptor"] != nil {
			answer = componentAnswer
		}
		got := answer(t, r)
		if len(got) != len(r.Want) {
			t.Errorf("%q: got %d fields, want %d", r.Source, len(got), len(r.Want))
		}
		for key, want := range r.Want {
			if !reflect.DeepEqual(got[key], want) {
				t.Errorf("%q: %s\n got %v\nwant %v", r.Source, key, got[key], want)
			}
		}
	}
}

// templateAnswer writes the tree after Generate, which shows that Generate leaves it alone.
func templateAnswer(t *testing.T, r recording) map[string]any {
	root, err := vue2.Parse(r.Source, r.options())
	vue2.Optimize(root)
	result, _ := vue2.Generate(root)
	if whole, _ := vue2.Compile(r.Source, r.options()); !reflect.DeepEqual(whole, result) {
		t.Errorf("%q: Compile differs from its stages", r.Source)
	}
	got := asJSON(t, r.Source, func(w *jsonw.Writer) {
		vuejson.Vue2Render(w, result)
		vuejson.Vue2Tree(w.Key("ast"), root)
		vuejson.Vue2Errors(w, listOf(err), err)
	})
	for _, e := range got["errors"].([]any) {
		delete(e.(map[string]any), "name")
		delete(e.(map[string]any), "message")
	}
	return got
}

func componentAnswer(t *testing.T, r recording) map[string]any {
	component, err := vue2.ParseComponent(r.Source, tree.Limits{})
	got := asJSON(t, r.Source, func(w *jsonw.Writer) {
		vuejson.Vue2Descriptor(w.Key("descriptor"), component)
		w.Key("errorCount").Int(len(listOf(err).Diagnostics))
	})
	maps.DeleteFunc(got["descriptor"].(map[string]any), func(_ string, block any) bool { return block == nil })
	return got
}
