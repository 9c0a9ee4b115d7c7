-- Sends the requests in a file, "METHOD path" a line, round and round, from 1,000 visitors.
-- A path with {n} gets a number there that no request had before; with "endless", so does each visitor.
-- A line that ends in " 404" expects that status, which is then no error.
local lines, prepared, sent, endless = {}, {}, 0, false
local first = os.time() % 100000 * 1000000

local function format(line, number, visitor)
  local method, path = line:match("(%S+) (%S+)")
  local address = ("10.%d.%d.%d"):format(visitor / 65536 % 256, visitor / 256 % 256, visitor % 256)
  local headers = { ["X-Forwarded-For"] = address }
  for name, value in pairs(wrk.headers) do headers[name] = value end
  return wrk.format(method, (path:gsub("{n}", ("%d"):format(number))), headers)
end

-- Reading answers slows wrk down, so this is used only where it is needed.
missing = 0
local function countMissing(status)
  if status == 404 then missing = missing + 1 end
end

local thread
function setup(created) thread = created end

function init(args)
  endless = args[2] == "endless"
  for line in io.lines(args[1]) do
    lines[#lines + 1] = line
    if line:find(" 404$") then response = countMissing end
    if not endless and not line:find("{n}", 1, true) then prepared[#lines] = format(line, 0, #lines % 1000) end
  end
end

function request()
  sent = sent + 1
  local index = sent % #lines + 1
  return prepared[index] or format(lines[index], first + sent, endless and first + sent or index % 1000)
end

function done(summary, latency)
  local e = summary.errors
  io.write(('\n{"requests":%d,"seconds":%f,"errors":%d,"p99Ms":%f}\n'):format(
    summary.requests, summary.duration / 1e6, e.connect + e.read + e.write + e.status + e.timeout - thread:get("missing"), latency:percentile(99) / 1000))
end
