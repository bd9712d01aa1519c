#!/usr/bin/env bash
# usage: nginx.sh BUILD_FOLDER
# Puts a real nginx, with the shipped configuration, in front of a site. Both listen on loopback alone.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/install/checks.sh
source "$project/tests/install/checks.sh"
build=$(realpath "$1")

# Unpacked rather than installed, as Debian's package would start a server on port 80.
nginx=$build/nginx/usr/sbin/nginx
if [[ ! -x $nginx ]]; then
  mkdir -p "$build/nginx"
  (cd "$build/nginx" && apt-get download nginx && dpkg-deb --extract nginx_*.deb .)
fi

scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; wait; rm -r "$scratch"' EXIT
chmod 711 "$scratch"
cd "$scratch"
free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }
outer=$(free_port) inner=$(free_port)
url=https://localhost:$outer

openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -keyout privkey.pem -out fullchain.pem 2>/dev/null
sed "s|listen 443|listen 127.0.0.1:$outer|; s|:8080|:$inner|; s|/etc/ssl/arena|$scratch|" "$project/configs/site/nginx.conf" >site.conf
cat >nginx.conf <<END
daemon off; pid nginx.pid; error_log error.log info; events {}
http {
  access_log access.log;
  $(for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $kind;"; done)
  include site.conf;
}
END
"$nginx" -p "$scratch" -e error.log -c nginx.conf &
started+=($!)

umask 077
echo '{game: cakes, languages: python, tests: [{name: Loads, check: loads, points: 1}]}' >rubric.yaml
printf 'id,name\n1,Ada\n' >roster.csv
ARENA_CACHE=$scratch/cache "$build/bin/arena" serve rubric.yaml --roster roster.csv --out site --listen "127.0.0.1:$inner" --url "$url" 2>arena.log &
site=$!
started+=("$site")

get() { curl --silent --show-error --ipv4 --noproxy '*' --cacert fullchain.pem --write-out ' (%{http_code})' "$@"; }
for _ in {1..100}; do
  if [[ $(get "$url" 2>&1) == *'(401)' ]]; then break; fi
  sleep 0.1
done
link=$(awk -F, '$1 == 1 { print $5 }' site/links.csv)
key=${link##*/}

expect '^Set-Cookie: __Host-.*HttpOnly.*Secure' get --include --cookie-jar jar "$link"
expect '"name":"Ada".*' get --cookie jar "$url/api/me"
head -c 5000000 /dev/urandom >large.bin
expect '\(202\)' get --cookie jar --header "Origin: $url" --data-binary @large.bin "$url/api/uploads?name=large.bin"
cmp large.bin site/uploads/1/files/large.bin
expect '\(403\)' get --cookie jar --header 'Origin: https://elsewhere.invalid' --data x "$url/api/uploads?name=bot.py"
expect '\(401\)' get --data-binary @large.bin "$url/api/uploads?name=bot.py"
truncate --size 70M large.bin
expect 'limit of 64MiB' get --header "Authorization: Bearer $key" --data-binary @large.bin "$url/api/uploads?name=large.bin"

# A failed request is what an error log would quote.
kill "$site"
wait "$site" || true
expect '\(502\)' get "$link"
if grep -l "$key" ./*.log; then fail "a log has the key"; fi
echo "The site works behind nginx."
