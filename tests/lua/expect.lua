-- Lists are compared as their items with spaces between, and 1 is not 1.0.
function expect(found, expected)
    if type(found) == "table" then found = table.concat(found, " ") end
    if found ~= expected or math.type(found) ~= math.type(expected) then
        error(("found %s, expected %s"):format(found, expected), 2)
    end
end

function refused(words, call, ...)
    local ok, problem = pcall(call, ...)
    if ok or not tostring(problem):find(words, 1, true) then
        error(("found %s, expected an error with %q"):format(problem, words), 2)
    end
end
