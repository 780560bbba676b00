[0.10000000000000001 0.5]
% vector
% columns: ["hot", "id"]
