% Connects a solver to `fuzzyexact check`. Put your own functions in place of these.
%
%   fuzzyexact check -- octave --quiet --no-history examples/adapter.m

image_of = @(A, x) max(min(A, x'), [], 2);
potential_solution = @(A, b) min(max(A <= b, b), [], 1)';

while true
    try
        request = jsondecode(input('', 's'));  % fgetl would wait for the line after this one.
    catch
        break  % The input has ended.
    end
    reply = struct('id', request.id);
    switch [request.composition ' ' request.operation]
        case 'max-min compose'
            reply.result = max(min(permute(request.A, [1 3 2]), permute(request.B, [3 2 1])), [], 3);
        case 'max-min closure'
            reply.result = image_of(request.A, potential_solution(request.A, request.b));
        case 'max-min greatest_solution'
            reply.result = potential_solution(request.A, request.b);
            if ~isequal(image_of(request.A, reply.result), request.b)
                reply.result = [];  % Stands for null.
            end
        otherwise
            reply.unsupported = true;
    end
    fprintf('%s\n', jsonencode(reply));
    if exist('OCTAVE_VERSION', 'builtin')
        fflush(stdout);
    end
end
