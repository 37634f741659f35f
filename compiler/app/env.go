package app

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/joho/godotenv"
)

// exposedPrefix starts the names of the only variables that an application sees.
const exposedPrefix = "VITE_"

// environment is import.meta.env, with each value as JSON.
type environment map[string]json.RawMessage

// readEnvironment takes the .env files from the most general one on, and then the process's variables.
func (b *build) readEnvironment() {
	text := "" // of them all, so that one can refer to the variables of an earlier one
	var values map[string]string
	for _, name := range [...]string{".env", ".env.local", ".env." + b.Mode, ".env." + b.Mode + ".local"} {
		file := filepath.Join(b.Dir, name)
		b.inputs.addFiles(file)
		if !isFile(file) { // a folder of that name is Python's
			continue
		}
		data, err := b.read(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			b.fail(file, err)
			return
		}
		text += strings.TrimPrefix(string(data), "\uFEFF") + "\n"
		if values, err = godotenv.Unmarshal(text); err != nil {
			// Its own message would repeat the file, secrets and all.
			b.fail(file, errors.New("each line must be NAME=value, a comment or empty, and each quote must be closed"))
			return
		}
	}

	b.env = environment{}
	expose := func(name, value string) {
		if strings.HasPrefix(name, exposedPrefix) {
			b.env[name] = json.RawMessage(quote(value))
		}
	}
	for name, value := range values {
		expose(name, value)
	}
	for _, variable := range b.Environ {
		name, value, _ := strings.Cut(variable, "=")
		expose(name, value)
	}
	b.env["MODE"], b.env["BASE_URL"] = json.RawMessage(quote(b.Mode)), json.RawMessage(quote(b.Base))
	for name, value := range map[string]bool{"DEV": b.Development, "PROD": !b.Development, "SSR": false} {
		b.env[name] = json.RawMessage(strconv.FormatBool(value))
	}
}

var plainName = regexp.MustCompile(`^\w+$`)

func (env environment) defines() map[string]string {
	whole, _ := json.Marshal(env) // its values are valid
	defines := map[string]string{"import.meta.env": string(whole), "import.meta.hot": "undefined"}
	for name, value := range env {
		if plainName.MatchString(name) {
			defines["import.meta.env."+name] = string(value)
		}
	}
	return defines
}

// text returns a variable as a page shows it.
func (env environment) text(name string) (string, bool) {
	value, ok := env[name]
	text := string(value)
	_ = json.Unmarshal(value, &text) // true and false stay as they are
	return text, ok
}
